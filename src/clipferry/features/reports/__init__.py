"""Reports as files: a CSV for Excel, and a PDF for a client."""
