"""From notes to lists of patients, and how right those lists are."""
