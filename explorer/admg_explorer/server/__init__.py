"""Running many sessions in one process: queues, quotas and worker processes."""
