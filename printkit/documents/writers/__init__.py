"""A writer for each format. Each turns a change into splices, and leaves all other characters alone."""
