{100}{}{Wall}
{101}{}{Whitewash over stone.}
{200}{}{Wall with Post}
{201}{}{Whitewash over stone.}
{300}{}{Window}
{301}{}{A lamp burns inside.}
{400}{}{Side Wall}
{401}{}{Whitewash over stone.}
{500}{}{Side Window}
{501}{}{A lamp burns inside.}
{600}{}{Doorway}
{601}{}{Tall people duck.}
{700}{}{North Corner}
{701}{}{A tarred post.}
{800}{}{West Corner}
{801}{}{A tarred post.}
{900}{}{East Corner}
{901}{}{A tarred post.}
{1000}{}{South Corner}
{1001}{}{A tarred post.}
