"""Every sentence that a member reads. Nothing else calls gettext."""
