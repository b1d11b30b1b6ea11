{100}{}{Traveller}
{101}{}{A straw hat and a long road behind it.}
{200}{}{Keeper}
{201}{}{She keeps the camp and its fire.}
