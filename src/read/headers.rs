//! Finds and lexes the headers that scripts include, once for all of them.

use super::aspect;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest};
use vaultbake_ssl::{self as ssl, Headers, SourceFile, Unit};

/// Finds headers through a context, which shares them between scripts and records the search.
pub struct TreeHeaders<'a, 'tree>(pub &'a mut Context<'tree>);

impl Headers for TreeHeaders<'_, '_> {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        for name in self.0.header_names(includer, path) {
            if let Some(unit) = consult_header(&name, self.0)? {
                return Ok(Some(SourceFile { name: name.into(), unit }));
            }
        }
        Ok(None)
    }
}

fn consult_header(name: &str, context: &mut Context) -> Result<Option<Arc<Unit>>, Diagnostic> {
    context.consult(name, aspect::HEADER, |bytes| Unit::new(&bytes))
}

pub fn digest(headers: &[&str], names: &[u32], context: &mut Context) -> Option<Digest> {
    let units: Vec<Arc<Unit>> =
        headers.iter().map(|name| consult_header(name, context).ok()?).collect::<Option<_>>()?;
    Some(Digest::of_bytes(&ssl::relevant_bytes(&Vec::from_iter(units.iter().map(Arc::as_ref)), names)))
}
