/* Conversations. A node is a procedure that says one thing and offers some answers. */
#ifndef TALK_H
#define TALK_H

#define MOOD_NEUTRAL        (50)

#define Say(n)              gsay_reply(NAME, n)
#define Answer(n, node)     giq_option(1, NAME, n, node, MOOD_NEUTRAL)

// gsay_end returns when the conversation is over.
#define Converse(node)      start_gdialog(NAME, self_obj, 4, -1, -1); \
                            gsay_start;                               \
                            call node;                                \
                            gsay_end;                                 \
                            end_dialogue

#endif
