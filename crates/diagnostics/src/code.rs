//! The stable names of diagnostics. `docs/setup/diagnostics.md` explains each.

use super::Severity;
use serde::{Deserialize, Serialize};

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)+ })+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Code {
            $($(#[serde(rename = $name)] $variant,)+)+
        }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant,)+)+];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name,)+)+ }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Code::$variant)|+ => Severity::$severity,)+ }
            }
        }
    };
}

codes! {
    Error {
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
    Warning {
        Polling = "polling",
        HiddenSources = "hidden-sources",
        SetAside = "set-aside",
        OddMap = "odd-map",
        OddVars = "odd-vars",
        OddList = "odd-list",
        OddTable = "odd-table",
        BrokenTable = "broken-table",
        MapName = "map-name",
        MapSid = "map-sid",
        MapStart = "map-start",
        MisplacedMusic = "misplaced-music",
        LiveArchive = "live-archive",
        WrongGame = "wrong-game",
        IncompleteSplit = "incomplete-split",
        DuplicateMessage = "duplicate-message",
        StrayBrace = "stray-brace",
        Encoding = "encoding",
        SpacedBackslash = "spaced-backslash",
        MacroRedefined = "macro-redefined",
        DirectiveWarning = "directive-warning",
        InvalidPaste = "invalid-paste",
        UnknownEscape = "unknown-escape",
        RedeclaredVariable = "redeclared-variable",
        ShadowedProcedure = "shadowed-procedure",
        NoEffect = "no-effect",
        NoStart = "no-start",
        UnusedProcedure = "unused-procedure",
        StrippedProcedure = "stripped-procedure",
        EmptyIf = "empty-if",
        BitwiseFloat = "bitwise-float",
        NeverAssigned = "never-assigned",
        DiffersFromSslc = "differs-from-sslc",
        MissingMessage = "missing-message",
        MissingTranslation = "missing-translation",
        MissingScript = "missing-script",
        ScriptNumber = "script-number",
        LocalVars = "local-vars",
        UnexportedImport = "unexported-import",
        PastListEnd = "past-list-end",
        HiddenArt = "hidden-art",
        FirstProcedure = "first-procedure",
        CircularCall = "circular-call",
        BadJump = "bad-jump",
        InexactColor = "inexact-color",
        Unstructured = "unstructured",
        DuplicateKey = "duplicate-key",
        UnclosedString = "unclosed-string",
        UndefinedSection = "undefined-section",
        NoSignature = "no-signature",
        LiteralForExpression = "literal-for-expression",
    }
}
