"""Times every page, export and command on a generated site, and on one a hundredth of its size."""
