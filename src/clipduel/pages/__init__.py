"""The pages that people see, in Arabic, English and Thai."""
