"""What can go wrong with products."""

from clipferry.domain.problems import error, warning

ROW_FOLDER_BROKEN = error(
    "row_folder_broken",
    "Row {row} of {file} belongs to {folder}, whose config file cannot be understood.",
    "Mend that product, and import the file again.",
)
FORM_WITHOUT_NAME = error("form_without_name", "The product has no name.", "Type its name.")
FORM_BAD_PRICE = error(
    "form_bad_price",
    "“{value}” is not a clear price.",
    "Write the price in baht, such as 199, 1,290.50 or 459-899.",
)
FORM_BAD_LINK = error(
    "form_bad_link",
    "“{value}” is not a link.",
    "Paste the whole link and nothing else, such as https://s.shopee.co.th/AbCd123.",
)
FORM_BAD_END = error(
    "form_bad_end", "“{value}” is not a clear date.", "Write the discount's last day, as in 2030-01-31."
)
FORM_BAD_PLAYLIST = error(
    "form_bad_playlist", "“{value}” cannot be a playlist.", "Write a name of up to 150 characters."
)
LOCALE_NOT_UTF8 = error(
    "locale_not_utf8",
    "This computer's locale ({encoding}) cannot write the name “{name}”.",
    "Set PYTHONUTF8=1, or LC_ALL to a UTF-8 locale such as C.UTF-8, and try again.",
)
FOLDER_UNWRITABLE = error(
    "folder_unwritable",
    "Nothing could be saved in {folder}.",
    "Check that it is a folder that you may change, and that its drive is connected and has room.",
)
NO_PRODUCTS_THERE = warning(
    "no_products_there",
    "No product was found in {folder}.",
    "Choose a folder that holds products, or make this one a product.",
)
NOT_A_PRODUCT = error(
    "not_a_product",
    "{folder} is not a product's folder.",
    "Choose the folder that holds the product's config.json, or make the product first.",
)
PASTE_WITHOUT_LINK = error(
    "paste_without_link",
    "The pasted text holds no link.",
    "In the Shopee app, open the product, press Share, copy the link, and paste again.",
)
PASTED_WITHOUT_NAME = warning(
    "pasted_without_name",
    "{link} came with no name, so its product is called “{name}”.",
    "Give it its name in Products before you upload its clips.",
)
PASTED_FOLDER_BROKEN = error(
    "pasted_folder_broken",
    "{link} belongs to {folder}, whose config file cannot be understood.",
    "Mend that product, and paste again.",
)
PRICE_ROUNDED = warning(
    "price_rounded",
    "“{value}” is a rounded price.",
    "Type the exact one, or clips will say “about {price}”.",
)
PASTE_UNREADABLE = error(
    "paste_unreadable", "The pasted text is damaged, or it is not text.", "Save it as UTF-8, and try again."
)
TRACKING_WITHOUT_ID = error(
    "tracking_without_id",
    "A tracked link needs your affiliate id.",
    "Open one of your affiliate links on a computer. Enter the digits after “utm_source=an_” in Settings.",
)
