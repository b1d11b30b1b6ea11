{100}{}{You reach Ember Rest as the shadows grow long.}
{101}{}{Ember Rest is just as you left it.}
