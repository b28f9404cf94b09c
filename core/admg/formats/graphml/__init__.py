"""GraphML, with yEd's additions."""
