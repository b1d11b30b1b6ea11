{100}{}{Door}
{101}{}{Painted the colour of the pond.}
{200}{}{Campfire}
{201}{}{It has burned for forty years.}
{300}{}{Barrel}
{301}{}{Full of rainwater.}
{400}{}{Bench}
{401}{}{A log, worn smooth.}
{500}{}{Woodpile}
{501}{}{Too damp to burn.}
{600}{}{Boulder}
{601}{}{Still warm from the sun.}
{700}{}{Lantern}
{701}{}{It shows the way to the door.}
{800}{}{Fence}
{801}{}{It does not stop the rabbits.}
{900}{}{Table}
{901}{}{A candle and a jug.}
{1000}{}{Bed}
{1001}{}{The quilt is thick.}
{1100}{}{Oak}
{1101}{}{Older than the cabin.}
{1200}{}{Maple}
{1201}{}{The first to turn each year.}
{1300}{}{Pine}
{1301}{}{It smells of resin.}
{1400}{}{Rose Bush}
{1401}{}{In its last bloom.}
{1500}{}{Reeds}
{1501}{}{They whisper.}
{1600}{}{Pumpkin}
{1601}{}{Nearly ripe.}
{1700}{}{Blocker}
{1701}{}{Unseen, and in the way.}
