"""What can go wrong with a backup file for another computer."""

from clipferry.domain.problems import error, warning

NOT_A_BACKUP_FILE = error(
    "not_a_backup_file",
    "{file} is damaged, or is not a backup file that Clipferry saved. Nothing was changed.",
    "Copy it again, or save a new one on the other computer, under Settings, Backups.",
)
BACKUP_FILE_UNREADABLE = error(
    "backup_file_unreadable",
    "{file} cannot be opened.",
    "Check that the file is there, and that its drive is connected.",
)
BACKUP_FILE_TOO_LARGE = error(
    "backup_file_too_large",
    "{file} holds more than {limit_bytes}, which is too much for a backup file.",
    "Check that it is the right file. To move so much, copy the data folder.",
)
BACKUP_OF_OTHER_MODE = error(
    "backup_of_other_mode",
    "{file} and this Clipferry are not both in practice, or both out of it.",
    "Enter or leave practice, and try again.",
)
BACKUP_IN_DATA_FOLDER = error(
    "backup_in_data_folder", "{file} is one of Clipferry's own files.", "Save the backup somewhere else."
)
FOLDERS_MADE_ANEW = warning(
    "folders_made_anew",
    "Product folders that were not found: {count}. They are made again in {folder}, with no clips.",
    "If you have those folders, bring in the file again, and show where they are.",
)
FOLDERS_NOT_FOUND = warning(
    "folders_not_found",
    "Folders that were neither found nor in the file: {count}, such as {folder}.",
    "Add them when you have them. Their posted clips stay posted.",
)
OWN_TEMPLATES_KEPT = warning(
    "own_templates_kept",
    "Templates and affiliate ids where this computer's own stay: {count}.",
    "To take the file's, delete this computer's, and bring in the file again.",
)
LINKS_RENUMBERED = warning(
    "links_renumbered",
    "Products of this computer that got another link number, to agree with the file: {count}.",
    "Save the page of links again, and check the clips that quote their numbers.",
)
