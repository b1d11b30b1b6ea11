//! Files are not forced to disk, because that would slow every save. After a power cut, one that was
//! written shortly before may have its size and times but not its bytes, so its stamp proves nothing.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

/// Systems write their caches back within about half a minute; this leaves room for a slow disk.
const LONGEST_WRITE_BACK: Duration = Duration::from_secs(300);
const SECTOR_BYTES: usize = 512;

static BOOTED: LazyLock<SystemTime> = LazyLock::new(|| SystemTime::now() - uptime_lib::get().unwrap_or_default());

/// Which of the files that a list of stamps vouches for must be read all the same.
#[derive(Clone, Copy, Default)]
pub struct AtRisk {
    written_since: Option<SystemTime>,
}

impl AtRisk {
    /// None is at risk unless the machine has restarted since the list at `list` was last written.
    pub fn of_list(list: &Path) -> Self {
        let written = list.metadata().and_then(|metadata| metadata.modified()).ok();
        let before_boot = written.filter(|written| *written < *BOOTED);
        AtRisk { written_since: before_boot.and_then(|written| written.checked_sub(LONGEST_WRITE_BACK)) }
    }

    pub fn is_any(self) -> bool {
        self.written_since.is_some()
    }

    pub fn includes(self, file: &Path) -> bool {
        let written = || file.metadata().and_then(|metadata| metadata.modified());
        self.written_since.is_some_and(|since| !written().is_ok_and(|written| written < since))
    }
}

pub fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// Whether `present` is what a power cut could leave of `whole`: sectors are missing or zeroed, and
/// none has other contents. Nobody's work is lost when such a file is replaced.
pub fn is_torn(present: &[u8], whole: &[u8]) -> bool {
    let mut sectors = present.chunks(SECTOR_BYTES).zip(whole.chunks(SECTOR_BYTES));
    is_blank(present) || present.len() <= whole.len() && sectors.all(|(kept, sector)| kept == sector || is_blank(kept))
}
