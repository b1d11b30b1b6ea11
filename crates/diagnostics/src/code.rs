//! The stable names of diagnostics. The comment on each becomes its row in `docs/setup/diagnostics.md`, through
//! `node tools/generate-manual.js diagnostics`.

use super::{Severity, did_you_mean};
use serde::{Deserialize, Serialize};

/// How much a finding matters, from most to least. People are shown findings in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The asset cannot be built. These are the errors, and all the other ranks are warnings.
    Fails,
    /// The game crashes, stops a script, or cannot use a whole file.
    Breaks,
    /// The game goes on, but the player meets something wrong.
    Misbehaves,
    /// The author probably meant something else.
    Suspect,
    /// It makes no difference in play.
    Untidy,
}

/// Each code stands under its rank. `off` after a name means that it is shown only if the config asks for it.
macro_rules! codes {
    (@is_on) => { true };
    (@is_on off) => { false };
    ($($rank:ident { $($(#[$doc:meta])* $variant:ident = $name:literal $($off:ident)?,)+ })+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Code {
            $($($(#[$doc])* #[serde(rename = $name)] $variant,)+)+
        }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant,)+)+];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name,)+)+ }
            }

            pub fn rank(self) -> Rank {
                match self { $($(Code::$variant)|+ => Rank::$rank,)+ }
            }

            pub fn is_on_by_default(self) -> bool {
                match self { $($(Code::$variant => codes!(@is_on $($off)?),)+)+ }
            }
        }
    };
}

impl Code {
    pub fn severity(self) -> Severity {
        if self.rank() == Rank::Fails { Severity::Error } else { Severity::Warning }
    }

    /// The code with a name that a user typed. The error says what is wrong with the name.
    pub fn named(name: &str) -> Result<Code, String> {
        Code::ALL.iter().copied().find(|code| code.name() == name).ok_or_else(|| {
            format!("unknown diagnostic code `{name}`{}", did_you_mean(name, Code::ALL.iter().map(|code| code.name())))
        })
    }

    /// Does the same where only a warning will do.
    pub fn of_warning(name: &str) -> Result<Code, String> {
        Some(Code::named(name)?)
            .filter(|code| code.severity() == Severity::Warning)
            .ok_or_else(|| format!("`{name}` is an error; only warnings can be allowed or denied"))
    }
}

codes! {
    Fails {
        /// The config or the command line is wrong. The exit status is 2.
        Config = "config",
        /// A file or folder cannot be read.
        Unreadable = "unreadable",
        /// An output cannot be written.
        Unwritable = "unwritable",
        /// A file does not follow its format.
        Malformed = "malformed",
        /// Two files of one layer would become the same key.
        DuplicateSource = "duplicate-source",
        /// The mod has art, but no palette was found.
        MissingPalette = "missing-palette",
        /// The input passes one of the stated limits.
        Limit = "limit",
        /// vaultbake has a bug. The other assets are still built.
        Internal = "internal",
        /// A header is neither beside the file that includes it nor in an include folder.
        MissingInclude = "missing-include",
        /// A preprocessor directive is malformed, a script reaches `#error`, or a Loom directive is unknown.
        Directive = "directive",
        /// A macro gets the wrong number of arguments.
        MacroArguments = "macro-arguments",
        /// The text does not parse.
        Syntax = "syntax",
        /// A name is used, but nothing declares it.
        UndefinedName = "undefined-name",
        /// A name is declared twice.
        Redefinition = "redefinition",
        /// A call has the wrong number of arguments.
        ArgumentCount = "argument-count",
        /// A construct stands where it is not allowed, such as `break` outside a loop.
        InvalidUse = "invalid-use",
        /// A script divides by the constant 0.
        DivisionByZero = "division-by-zero",
        /// A procedure is declared and used, but never defined.
        MissingBody = "missing-body",
        /// A playthrough does not go as its file says.
        Playthrough = "playthrough",
        /// A file is in the way of the playable mod, an export or `unpack`. Either vaultbake did not write it, or it
        /// has changed since.
        Conflict = "conflict",
        /// A names file, or a change to one, is refused.
        Names = "names",
        /// A value, constant or operand is not one that its place allows.
        InvalidValue = "invalid-value",
        /// Reaction sections refer to one another in a circle.
        CircularReference = "circular-reference",
        /// Two sections, or two keys of one section, have the same hash, so the game would merge them.
        HashCollision = "hash-collision",
        /// A command block uses a command that `[blocks.commands]` does not list.
        UnknownCommand = "unknown-command",
        /// `refs` was asked about something that the mod neither defines nor uses.
        UnknownThing = "unknown-thing",
    }
    Breaks {
        /// A script stops with an error in play, as by a division by zero.
        ScriptError = "script-error",
        /// No choice of options ends a conversation.
        EndlessConversation = "endless-conversation",
        /// The install is Fallout 1, and the mod has an archive, a map or a script that only Fallout 2 can read.
        WrongGame = "wrong-game",
        /// One of the world's tables cannot be read, or has a mistake that the game does not survive.
        BrokenTable = "broken-table",
        /// The game misreads a line of a list. The name is too long or wrongly written, or the line is so long that it
        /// counts as two.
        OddList = "odd-list",
        /// A map's start hex is off the map or too near its edge, so the game cannot load the map there.
        MapStart = "map-start",
        /// A file that a script or a table names is in no layer, and cannot be in the base game.
        MissingFile = "missing-file",
        /// A script imports something that no script exports, or none on its map.
        UnexportedImport = "unexported-import",
        /// The first procedure takes arguments, and without sfall the engine runs it for any missing handler.
        FirstProcedure = "first-procedure",
        /// A number is past the end of its list.
        PastListEnd = "past-list-end",
        /// The pid in a prototype is not that of its line in the list.
        ProtoPid = "proto-pid",
        /// A pid or fid is of the wrong sort for its place, such as a critter where an item belongs.
        WrongObjectType = "wrong-object-type",
        /// A script that is listed or called is in no layer.
        MissingScript = "missing-script",
        /// A script uses a local variable beyond its `local_vars`.
        LocalVars = "local-vars",
        /// Only a string names a procedure, so it is left out of the bytecode, as sslc leaves it out.
        StrippedProcedure = "stripped-procedure",
        /// A variable is called as a procedure, but nothing assigns it.
        NeverAssigned = "never-assigned",
        /// A call goes through a variable that has a procedure's name.
        ShadowedProcedure = "shadowed-procedure",
        /// Sock Monkey scripts, or command blocks, can call one another for ever.
        CircularCall = "circular-call",
        /// A Sock Monkey jump, call or loop leads to a line that does not exist.
        BadJump = "bad-jump",
        /// A LIP, SVE, GCD, BIO or EDG file, a `.po`, or a WAV, BMP or GIF source in a layer cannot be read.
        BrokenFile = "broken-file",
        /// A package or the playable mod leaves out game data, or holds it where the game does not look.
        PackageOmits = "package-omits",
    }
    Misbehaves {
        /// A `SCRIPT_` number disagrees with `scripts.lst`, or two `.scr` files have the same number.
        ScriptNumber = "script-number",
        /// A `GVAR_`, `MVAR_`, `MAP_` or `PID_` macro disagrees with the table whose number it repeats.
        MacroNumber = "macro-number",
        /// Two `GVAR_`, `MVAR_`, `MAP_` or `PID_` macros of one file have the same number, and scripts use both.
        SharedNumber = "shared-number",
        /// A global or map variable is past the end of its `.gam`.
        MissingVariable = "missing-variable",
        /// A map, an area or an AI packet is not in its table.
        NotInTable = "not-in-table",
        /// An exit, an entrance, a start point or a town leads to a place that does not exist.
        BadDestination = "bad-destination",
        /// One exit grid leads elsewhere than the rest of its strip.
        StrayExit = "stray-exit",
        /// An exit leads to a map that belongs to no area, so the party moves to area 0 of the world map.
        MapWithoutArea = "map-without-area",
        /// A critter lacks an animation that the game asks for, such as for the weapon that it wields.
        MissingAnimation = "missing-animation",
        /// `party.txt` offers a disposition for which `ai.txt` has no packet at the right number.
        MissingDisposition = "missing-disposition",
        /// A quest, a holodisk or an ending waits for a value that no script stores.
        UnreachedValue = "unreached-value",
        /// A prototype, or an elevation of a map, has no name of its own.
        NoName = "no-name",
        /// A weapon's ammunition has another caliber.
        WrongAmmo = "wrong-ammo",
        /// A prototype has values that cannot work, such as a burst of no rounds.
        OddProto = "odd-proto",
        /// Reachable code uses a message number that its file lacks.
        MissingMessage = "missing-message",
        /// The name in a map's header differs from its file's, so the game takes another map's variables and `maps.txt`
        /// entry.
        MapName = "map-name",
        /// Two objects or two scripts of a map have the same `sid`, or an object's `sid` names no script.
        MapSid = "map-sid",
        /// A GAM file has no heading, or a line that is not a variable takes a number and shifts all later ones.
        OddVars = "odd-vars",
        /// One of the world's tables, such as `maps.txt`, has a mistake that the game survives.
        OddTable = "odd-table",
        /// A field of a message file opens with `{{`, or runs on into the next entry. The game takes that `{` for text.
        StrayBrace = "stray-brace",
        /// The messages of a file, or the names in a list, do not look like their code page. Comments do not count.
        Encoding = "encoding",
        /// Another layer's split set hides this art.
        HiddenArt = "hidden-art",
        /// A split sprite has no `.fr0`.
        IncompleteSplit = "incomplete-split",
        /// The playable mod has music where the game does not look for it.
        MisplacedMusic = "misplaced-music",
        /// A translation's `%` specifiers differ from the original's. The game then shows garbage, or crashes.
        FormatSpecifier = "format-specifier",
        /// No message has the audio name of a speech file.
        UnplayedSpeech = "unplayed-speech",
        /// A translation lacks entries.
        MissingTranslation = "missing-translation",
        /// A reference names a section that no file defines.
        UndefinedSection = "undefined-section",
        /// A script passes or compares a value of the wrong kind, such as a pid where an object belongs.
        WrongKind = "wrong-kind",
        /// A condition is always true or always false, such as `x != 1 or x != 2`.
        ConstantCondition = "constant-condition",
        /// A script tests for a result that the function never gives.
        ImpossibleResult = "impossible-result",
        /// An argument is outside the numbers that its kind has, such as a rotation of 6.
        ArgumentRange = "argument-range",
        /// An argument is a macro whose name is of another kind, as in `map_var(GVAR_RAIN)`.
        MisnamedArgument = "misnamed-argument",
        /// An expression is worked out in another order than it reads, such as `not x == 5`.
        Precedence = "precedence",
        /// A reply has no option for an Intelligence with which the player can reach it.
        NoOption = "no-option",
        /// In some state a reply gets no option, so the game ends the conversation without showing it.
        DeadEnd = "dead-end",
        /// A dead end, or a conversation without an end, that only an Intelligence below 4 meets.
        LowIqDeadEnd = "low-iq-dead-end" off,
        /// A reply has more options than fit in the window.
        TooManyOptions = "too-many-options",
        /// A conversation gives experience, money or an item again and again, at no price.
        RepeatableReward = "repeatable-reward",
        /// A repeating timer is started once more whenever a saved game is loaded.
        DuplicateTimer = "duplicate-timer",
        /// A statement looks like a part of an `if`, but always runs.
        UnguardedStatement = "unguarded-statement",
        /// A LIP, SVE, BIO, EDG or `.po` file has something that the game shows wrongly, or not at all.
        OddFile = "odd-file",
        /// A text has a character that its language's code page lacks, so the game shows `?` for it.
        LackingCharacter = "lacking-character",
    }
    Suspect {
        /// A comment that should allow a warning is malformed, or names a code that is unknown or is an error.
        BadAllow = "bad-allow",
        /// A folder in a layer holds sources, but it was once given as `out`, so it is not read.
        HiddenSources = "hidden-sources",
        /// The list of a playable mod's files was damaged, so a file in the way was moved to `.vaultbake-kept/`.
        SetAside = "set-aside",
        /// An archive that the install loads was rewritten, so a game that is running must be restarted.
        LiveArchive = "live-archive",
        /// The system gives no file events, so `watch` polls.
        Polling = "polling",
        /// A message number appears twice. The later message wins. A 0 that is only a placeholder does not count.
        DuplicateMessage = "duplicate-message",
        /// A section sets a key twice, or an archive has one path twice.
        DuplicateKey = "duplicate-key",
        /// A map, a prototype or a sound is in a layer, but the table or list that leads to it lacks it.
        UnlistedFile = "unlisted-file",
        /// An object is off its map, a critter is doubled on its hex, or an inventory holds none of an item.
        OddObject = "odd-object",
        /// A map has junk records or trailing bytes, or disagrees with its prototypes.
        OddMap = "odd-map",
        /// sslc miscompiles this place, so vaultbake's bytes differ from its bytes.
        DiffersFromSslc = "differs-from-sslc",
        /// A script reaches `#warning`.
        DirectiveWarning = "directive-warning",
        /// A macro is defined again with another meaning.
        MacroRedefined = "macro-redefined",
        /// A `##` does not give one token, so both tokens are kept.
        InvalidPaste = "invalid-paste",
        /// A backslash in a string starts no escape.
        UnknownEscape = "unknown-escape",
        /// A bitwise operator is applied to a float constant.
        BitwiseFloat = "bitwise-float",
        /// A statement does nothing, or the game ignores some INI text or a Sock Monkey operand.
        NoEffect = "no-effect",
        /// A script has no `start` procedure.
        NoStart = "no-start",
        /// A string has no closing quote, so the end of the line closes it.
        UnclosedString = "unclosed-string",
        /// A number or a bool stands where an expression belongs.
        LiteralForExpression = "literal-for-expression",
        /// A picture has partly clear pixels, or colours that the palette lacks. They get the nearest colour that is not
        /// animated.
        InexactColor = "inexact-color",
        /// SSL cannot express what some bytecode does, so that procedure is shown as a listing.
        Unstructured = "unstructured",
        /// A branch never runs, because earlier tests rule it out.
        DeadBranch = "dead-branch",
        /// A condition has the same test twice.
        RepeatedTest = "repeated-test",
        /// A script tests a local variable that it never sets.
        NeverSet = "never-set",
        /// A conversation tests a global variable for a value that no script gives it.
        ImpossibleValue = "impossible-value",
        /// Nothing leads to a procedure that has lines of a conversation.
        UnreachedNode = "unreached-node",
        /// `a or b and c` has no parentheses. SSL reads it as `(a or b) and c`.
        AndAfterOr = "and-after-or" off,
        /// A package or the playable mod takes in tests, sources or a repository's own files.
        PackageStray = "package-stray",
        /// No file of a package has the text that one of its stamps replaces.
        UnusedStamp = "unused-stamp",
        /// A layer has a text file both ready-made and in a `.po`, and the two disagree.
        StaleTranslation = "stale-translation",
    }
    Untidy {
        /// The baseline lists a warning that is no longer found.
        StaleBaseline = "stale-baseline",
        /// Blanks follow the backslash that continues a line of a script.
        SpacedBackslash = "spaced-backslash",
        /// A `foreach` declares a variable that already exists.
        RedeclaredVariable = "redeclared-variable",
        /// An empty `if` is kept, because its test may have effects.
        EmptyIf = "empty-if",
        /// Nothing calls a procedure. This is reported only at optimisation level 0.
        UnusedProcedure = "unused-procedure",
        /// A Loom type is neither a core one nor listed in `[reactions.signatures]`.
        NoSignature = "no-signature",
        /// A WAV was mixed down, given another rate or made quieter, so that the game can play it.
        ConvertedSound = "converted-sound",
    }
}
