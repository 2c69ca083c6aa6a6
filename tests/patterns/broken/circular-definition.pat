define ours = theirs
define theirs = occupied - ours
