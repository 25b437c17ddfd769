# What the workflows read pins.json with.
find_jq() { debian jq jq; }
