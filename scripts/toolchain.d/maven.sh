# Maven, with which a test follows the manual's recipe.
find_maven() { debian mvn maven; }
