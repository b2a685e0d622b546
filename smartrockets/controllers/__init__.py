"""Who steers a rocket: each controller turns genomes into thrust."""
