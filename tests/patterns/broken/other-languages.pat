define a = in_check && seeking_mate
define b = !in_check
define c = need / 2
define d = us;
define e = us # ours
