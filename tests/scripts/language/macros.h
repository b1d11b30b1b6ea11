#ifndef MACROS_H
#define MACROS_H

#define PRICE (20 + 5)
#define say(text) display_msg("" + (text))
#define quoted(x) #x
#define expanded(x) quoted(x)
#define joined(a, b) a##b
#define twice(statement) begin \
   statement; \
   statement; \
end

#endif
