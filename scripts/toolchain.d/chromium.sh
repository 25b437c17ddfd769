# The browser in which the HTML report is tested.
find_chromium() { debian chromium chromium fonts-dejavu-core; }
