"""From folders and YAML to cases that are ready to run."""
