define side = if in_check then us
