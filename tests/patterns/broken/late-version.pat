group bootstrap
version 1
