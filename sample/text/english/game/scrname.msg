{101}{}{Ember Rest}
{102}{}{Maren}
{103}{}{Door}
{104}{}{Campfire}
