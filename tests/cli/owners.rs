//! A file that is rewritten keeps its owner, and one that the user may not write is left alone.
//!
//! Only the superuser can set these cases up, so for anyone else just the permissions are tested.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::run_in;

/// A file that `fmt` would change.
const UNTIDY: &str = "variant a   extends chess\n";
/// Two ids that serve for users and for groups, and need not exist.
const SOMEONE: u32 = 4321;
const ANOTHER: u32 = 4322;

#[test]
fn fmt_keeps_the_owner_the_group_and_the_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rules");
    fs::write(&path, UNTIDY).unwrap();
    chown(&path, Some(SOMEONE), Some(ANOTHER)).ok();
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    let standing = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = standing();
    run_in(folder.path(), &["fmt", "a.rules"]).gives(0, "");
    assert_ne!(fs::read_to_string(&path).unwrap(), UNTIDY);
    assert_eq!(standing(), before);
}

#[test]
fn fmt_refuses_a_file_that_the_user_may_not_write() {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    let path = folder.path().join("a.rules");
    fs::write(&path, UNTIDY).unwrap();
    // Another user may not reach the folder of the build.
    let program = folder.path().join("qigen");
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_qigen")).arg(&program).status().unwrap().success());
    let mut command = Command::new(program);
    command.args(["fmt", "a.rules"]).current_dir(folder.path());
    let is_superuser = chown(&path, Some(SOMEONE), Some(SOMEONE)).is_ok();
    if is_superuser {
        command.uid(ANOTHER).gid(ANOTHER);
    }
    // Its owner may write it, but not the user.
    fs::set_permissions(&path, Permissions::from_mode(if is_superuser { 0o644 } else { 0o464 })).unwrap();
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.rules"), "{output:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), UNTIDY);
}
