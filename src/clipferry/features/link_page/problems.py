"""What can go wrong with the page of links."""

from clipferry.domain.problems import error, warning

PAGE_WITHOUT_LINKS = error(
    "page_without_links",
    "No product has a link yet, so there is no page to make.",
    "Import your Shopee links, or add your product folders, first.",
)
PAGE_OVER_OTHER_FILE = error(
    "page_over_other_file",
    "{file} is there already, and it is not a web page.",
    "Choose a name that ends in .html.",
)
PAGE_FOLDER_IN_USE = error(
    "page_folder_in_use",
    "{folder} holds other files, which would go online with the page.",
    "Choose a new or empty folder, or move those files out.",
)
PAGE_ADDRESS_INVALID = error(
    "page_address_invalid",
    "“{value}” is not a web address.",
    "Paste the address that your host gave the page, such as https://my-shop.netlify.app.",
)
PAGE_LINK_EARNS_NOTHING = warning(
    "page_link_earns_nothing",
    "The link of “{name}” on the page earns you no commission: {link}",
    "Give the product a link from your own Shopee Affiliate account, "
    "or set your affiliate id for a plain link. Then save the page again.",
)
PAGE_WITHOUT_ADDRESS = warning(
    "page_without_address",
    "The Shorts of {channel} point to a page of links, which has no address yet.",
    "Under Products, save the page of links, put it online, and paste its address.",
)
PAGE_LACKS_PRODUCTS = warning(
    "page_lacks_products",
    "New Shorts of {channel} point to products that are not on its page of links: {count}.",
    "Under Products, save the page of links again, and put it online.",
)
PAGE_PICTURE_UNUSABLE = warning(
    "page_picture_unusable",
    "“{name}” has no picture on the page, since {file} cannot be read.",
    "Put a picture called cover.jpg in the product's folder, and save the page again.",
)
