{100}{}{A ring of stones and a steady flame. Logs burning: }
{101}{}{You warm your hands. The fire could do with some dry wood.}
{102}{}{You put a log on. Sparks climb into the evening.}
{103}{}{A log settles into the embers.}
