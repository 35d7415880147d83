"""What several processes need in order to be one site. Importing its modules takes the `cluster` extra."""
