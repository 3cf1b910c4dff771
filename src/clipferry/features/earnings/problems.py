"""What can be wrong with earnings."""

from clipferry.domain.problems import error, warning

REPORT_IS_LINK_EXPORT = error(
    "report_is_link_export",
    "{file} is an export of product links, which holds no orders.",
    "Import it under Products. For earnings, export the Conversion Report from Shopee Affiliate.",
)
REPORT_WITHOUT_ORDERS = warning(
    "report_without_orders", "{file} has headings, but no orders.", "Choose more days, and export again."
)
ORDER_UNREADABLE = error(
    "order_unreadable",
    "Row {row} of {file} has “{value}” under {column}, so its order was left out.",
    "Download the report again, and import it without opening it in Excel.",
)
ORDER_MISALIGNED = error(
    "order_misaligned",
    "The cells in row {row} of {file} do not line up with the headings, so its order was left out.",
    "Download the report again, and import it without opening it in Excel.",
)
ORDER_TIME_UNREADABLE = warning(
    "order_time_unreadable",
    "Row {row} of {file} has “{value}” for a time. Such orders count, but not towards your best hours.",
    "Download the report again, and import it without opening it in Excel.",
)
DAYS_REVERSED = error(
    "days_reversed", "The first day, {first}, comes after the last, {last}.", "Give the earlier day first."
)
VIEWS_NEED_SIGN_IN = error(
    "views_need_sign_in",
    "The views of {channel} cannot be fetched, since it is signed out.",
    "Sign in again under Channels.",
)
VIEWS_NOT_FETCHED = error(
    "views_not_fetched",
    "YouTube did not give the views of {channel} ({reason}).",
    "Check the internet connection, and try again later.",
)
