"""The names that Rails has for zones, as of Active Support 8."""

from functools import cache

from dstlint.times.names import table_rows, zone_names

# The rest are the last part of a zone's own name, such as Tokyo.
_OTHER_NAMES = {
    "Africa/Algiers": "West Central Africa",
    "Africa/Johannesburg": "Pretoria",
    "America/Chicago": "Central Time (US & Canada)",
    "America/Denver": "Mountain Time (US & Canada)",
    "America/Godthab": "Greenland",
    "America/Guatemala": "Central America",
    "America/Guyana": "Georgetown",
    "America/Halifax": "Atlantic Time (Canada)",
    "America/Indiana/Indianapolis": "Indiana (East)",
    "America/Juneau": "Alaska",
    "America/Lima": "Quito",
    "America/Los_Angeles": "Pacific Time (US & Canada)",
    "America/Mexico_City": "Guadalajara",
    "America/New_York": "Eastern Time (US & Canada)",
    "America/Phoenix": "Arizona",
    "America/Regina": "Saskatchewan",
    "America/Sao_Paulo": "Brasilia",
    "America/St_Johns": "Newfoundland",
    "Asia/Bangkok": "Hanoi",
    "Asia/Chongqing": "Chongqing",
    "Asia/Colombo": "Sri Jayawardenepura",
    "Asia/Dhaka": "Astana",
    "Asia/Karachi": "Islamabad",
    "Asia/Kolkata": "Chennai|Mumbai|New Delhi",
    "Asia/Muscat": "Abu Dhabi",
    "Asia/Rangoon": "Rangoon",
    "Asia/Shanghai": "Beijing",
    "Asia/Tokyo": "Osaka|Sapporo",
    "Asia/Yekaterinburg": "Ekaterinburg",
    "Atlantic/Cape_Verde": "Cape Verde Is.",
    "Atlantic/South_Georgia": "Mid-Atlantic",
    "Australia/Melbourne": "Canberra",
    "Etc/GMT+12": "International Date Line West",
    "Europe/Kiev": "Kyiv",
    "Europe/London": "Edinburgh",
    "Europe/Moscow": "St. Petersburg",
    "Europe/Zurich": "Bern",
    "Pacific/Apia": "Samoa",
    "Pacific/Auckland": "Wellington",
    "Pacific/Chatham": "Chatham Is.",
    "Pacific/Fakaofo": "Tokelau Is.",
    "Pacific/Guadalcanal": "Solomon Is.",
    "Pacific/Honolulu": "Hawaii",
    "Pacific/Majuro": "Marshall Is.",
    "Pacific/Midway": "Midway Island",
    "Pacific/Noumea": "New Caledonia",
    "Pacific/Pago_Pago": "American Samoa",
    "Pacific/Tongatapu": "Nuku'alofa",
}


def rails_zone(name: str) -> str | None:
    return _zones().get(name, name if name in zone_names() else None)


@cache
def _zones() -> dict[str, str]:
    zones = (row.split("\t")[2] for row in table_rows("zone.tab"))
    return {
        **{zone.rpartition("/")[2].replace("_", " "): zone for zone in zones},
        **{name: zone for zone, names in _OTHER_NAMES.items() for name in names.split("|")},
    }
