{100}{}{A grey-haired woman watches the fire.}
{101}{}{Maren watches the fire.}
{102}{}{Maren hands you a brass key.}
{103}{}{Maren turns back to the fire.}
{110}{}{Evening, traveller. I am Maren. Come closer, the fire costs nothing.}
{111}{}{Back again? There is still room by the fire.}
{112}{}{What is this place?}
{113}{}{I need a bed for the night.}
{114}{}{Good evening to you.}
{120}{}{Ember Rest. My mother lit this fire forty years ago, and it has not gone out since.}
{130}{}{The woodpile is damp, and my knees are old. Fetch a dry log from the chest indoors, and the bed is yours.}
{131}{}{That is a fair price.}
{132}{}{I will sleep under the stars.}
{140}{}{Then you will want the key. Mind the door, it sticks.}
{141}{}{I will not be long.}
{150}{}{The chest is against the back wall. The fire will not wait all night.}
{160}{}{There, hear it sing! The bed is yours, and so are the apples.}
{161}{}{Thank you, Maren.}
