//! The stable names of diagnostics. `docs/setup/diagnostics.md` explains each.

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
    ($($rank:ident { $($variant:ident = $name:literal $($off:ident)?,)+ })+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Code {
            $($(#[serde(rename = $name)] $variant,)+)+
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

    /// The code of a warning, by a name that a user typed. The error says what is wrong with the name.
    pub fn of_warning(name: &str) -> Result<Code, String> {
        match Code::ALL.iter().find(|code| code.name() == name) {
            Some(code) if code.severity() == Severity::Warning => Ok(*code),
            Some(_) => Err(format!("`{name}` is an error; only warnings can be allowed or denied")),
            None => {
                let suggestion = did_you_mean(name, Code::ALL.iter().map(|code| code.name()));
                Err(format!("unknown diagnostic code `{name}`{suggestion}"))
            }
        }
    }
}

codes! {
    Fails {
        Config = "config",
        Unreadable = "unreadable",
        Unwritable = "unwritable",
        Malformed = "malformed",
        DuplicateSource = "duplicate-source",
        MissingPalette = "missing-palette",
        Limit = "limit",
        Internal = "internal",
        MissingInclude = "missing-include",
        Directive = "directive",
        MacroArguments = "macro-arguments",
        Syntax = "syntax",
        UndefinedName = "undefined-name",
        Redefinition = "redefinition",
        ArgumentCount = "argument-count",
        InvalidUse = "invalid-use",
        DivisionByZero = "division-by-zero",
        MissingBody = "missing-body",
        Conflict = "conflict",
        Names = "names",
        InvalidValue = "invalid-value",
        CircularReference = "circular-reference",
        HashCollision = "hash-collision",
        UnknownCommand = "unknown-command",
    }
    Breaks {
        WrongGame = "wrong-game",
        BrokenTable = "broken-table",
        OddList = "odd-list",
        MapStart = "map-start",
        UnexportedImport = "unexported-import",
        FirstProcedure = "first-procedure",
        PastListEnd = "past-list-end",
        MissingScript = "missing-script",
        LocalVars = "local-vars",
        StrippedProcedure = "stripped-procedure",
        NeverAssigned = "never-assigned",
        ShadowedProcedure = "shadowed-procedure",
        CircularCall = "circular-call",
        BadJump = "bad-jump",
    }
    Misbehaves {
        ScriptNumber = "script-number",
        MissingMessage = "missing-message",
        MapName = "map-name",
        MapSid = "map-sid",
        OddVars = "odd-vars",
        OddTable = "odd-table",
        StrayBrace = "stray-brace",
        Encoding = "encoding",
        HiddenArt = "hidden-art",
        IncompleteSplit = "incomplete-split",
        MisplacedMusic = "misplaced-music",
        MissingTranslation = "missing-translation",
        UndefinedSection = "undefined-section",
    }
    Suspect {
        HiddenSources = "hidden-sources",
        SetAside = "set-aside",
        LiveArchive = "live-archive",
        Polling = "polling",
        DuplicateMessage = "duplicate-message",
        DuplicateKey = "duplicate-key",
        OddMap = "odd-map",
        DiffersFromSslc = "differs-from-sslc",
        DirectiveWarning = "directive-warning",
        MacroRedefined = "macro-redefined",
        InvalidPaste = "invalid-paste",
        UnknownEscape = "unknown-escape",
        BitwiseFloat = "bitwise-float",
        NoEffect = "no-effect",
        NoStart = "no-start",
        UnclosedString = "unclosed-string",
        LiteralForExpression = "literal-for-expression",
        InexactColor = "inexact-color",
        Unstructured = "unstructured",
    }
    Untidy {
        SpacedBackslash = "spaced-backslash",
        RedeclaredVariable = "redeclared-variable",
        EmptyIf = "empty-if",
        UnusedProcedure = "unused-procedure",
        NoSignature = "no-signature",
    }
}
