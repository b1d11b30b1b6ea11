{100}{}{Chest}
{101}{}{Oak, with iron bands.}
{200}{}{Brass Key}
{201}{}{It opens the cabin.}
{300}{}{Firewood}
{301}{}{Split and dry.}
{400}{}{Apple}
{401}{}{Small, red and sharp.}
