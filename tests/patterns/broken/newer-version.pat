version 2

rule Idea => checks
