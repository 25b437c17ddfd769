# Allure's own command line, which has to understand a pass's results.
find_allure() { npm_tool allure-commandline 2.46.2 allure; }
