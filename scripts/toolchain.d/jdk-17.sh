# The oldest JDK that the plugin and the client support.
find_jdk-17() { jdk_of_version 17; }
