"""The lenses. Each is a module or package with its options, jobs, report and script."""
