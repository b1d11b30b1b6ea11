{100}{}{The door is locked. The keeper will have the key.}
