.format 1
; `vaultbake encode` assembles this listing.

.define GVAR_ALARM, 1                           ; read in start
.define LVAR_Opened, 0                          ; write in start

    critical_start                              ; 0000
    push L0012                                  ; 0002
    to_return_stack                             ; 0008
    push L0084                                  ; 000A
    jump                                        ; 0010
L0012:                                          ; from 0002
    exit_program                                ; 0012
    pop                                         ; 0014
    pop_flags_return                            ; 0016
    pop                                         ; 0018
    pop_flags_exit                              ; 001A
    pop                                         ; 001C
    pop_flags_return_extern                     ; 001E
    pop                                         ; 0020
    pop_flags_exit_extern                       ; 0022
    pop_flags_return_value_extern               ; 0024
    pop_flags_return_value_exit                 ; 0026
    pop_flags_return_value_exit_extern          ; 0028

.procedures                                     ; number, name, flags, delay, condition, body, parameters
.procedure @0, "..............", 0, 0, 0, start, 0
.procedure @start, "start", 0, 0, 0, start, 0

.names
.text ".............."
.text "start"
.end
.word -1                                        ; no strings

L0084:                                          ; from 000A
    mark_globals                                ; 0084
    push 0                                      ; 0086
    critical_done                               ; 008C
    push start                                  ; 008E
    jump                                        ; 0094

; sub_0096: Opens the gate
start:                                          ; from 008E
    push_base                                   ; 0096
    push L00BE                                  ; 0098
    push GVAR_ALARM                             ; 009E
    global_var                                  ; 00A4
    push 2                                      ; 00A6
    equal                                       ; 00AC
    if                                          ; 00AE
    push LVAR_Opened                            ; 00B0
    push 1                                      ; 00B6
    set_local_var                               ; 00BC
L00BE:                                          ; from 0098
    push 0                                      ; 00BE
    to_return_stack                             ; 00C4
    swap_return_stack                           ; 00C6
    pop_to_base                                 ; 00C8
    pop_base                                    ; 00CA
    from_return_stack                           ; 00CC
    return                                      ; 00CE
    pop_to_base                                 ; 00D0
    pop_base                                    ; 00D2
    return                                      ; 00D4
