"""From a key and a submission to a Result."""
