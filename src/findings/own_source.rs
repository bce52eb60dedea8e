//! Tells the user's own source from the headers of the toolchain and of libraries.
//!
//! Debug info does not mark system headers, so this goes by paths and namespaces. A file is the user's if it was
//! compiled, or lies beside one that was. Any other must lie in the project, and must not be the toolchain's, which may
//! be installed there too.

use std::iter;
use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::{Kind, Link, Module, Node};

const SYSTEM_FOLDERS: [&str; 5] = ["/usr/include/", "/usr/local/include/", "/usr/lib", "/opt/intel/", "/opt/rocm"];
const TOOLCHAIN_PARTS: [&str; 5] = ["/lib/clang/", "/lib/gcc/", "/include/c++/", "/sysroot/", "/intel/oneapi/"];
const LIBRARY_NAMESPACES: [&str; 6] = ["sycl", "oneapi", "std", "__gnu_cxx", "__spv", "hipsycl"];
/// Debug info that is not valid may lead in a circle.
const MAX_SCOPES: usize = 1024;

#[derive(Clone, Copy)]
enum Standing {
    Own,
    InProject,
    Foreign,
}

#[derive(Default)]
pub struct OwnSource<'m> {
    /// The folders of the files that were compiled.
    source_folders: FxHashSet<PathBuf>,
    /// The folders that the compiler ran in.
    build_folders: FxHashSet<PathBuf>,
    /// For each file that was compiled, the folder that holds both of those.
    projects: FxHashSet<PathBuf>,
    files: FxHashMap<Node<'m>, Standing>,
}

impl<'m> OwnSource<'m> {
    pub fn of(module: Module<'m>) -> Self {
        let mut own = Self::default();
        for file in module.units().filter_map(Node::file) {
            let (build, mut folder) = (plain(&*file.text(Link::Directory)), plain(file.path()));
            folder.pop();
            // The headers for a folder `src` usually lie beside it.
            let top = folder.parent().filter(|_| folder.ends_with("src")).unwrap_or(&folder);
            own.projects.extend(top.ancestors().find(|above| build.starts_with(above)).map(PathBuf::from));
            own.source_folders.insert(folder);
            own.build_folders.insert(build);
        }
        own
    }

    /// Whether a declaration or a location stands in the user's source.
    pub fn declares(&mut self, node: Node<'m>) -> bool {
        let Some(file) = node.file().or_else(|| node.scope()?.file()) else { return false };
        let standing = self.files.get(&file).copied().unwrap_or_else(|| self.standing_of(file));
        self.files.insert(file, standing);
        match standing {
            Standing::Own => true,
            Standing::InProject => !is_in_library_namespace(node),
            Standing::Foreign => false,
        }
    }

    fn standing_of(&self, file: Node<'m>) -> Standing {
        let path = plain(file.path());
        let text = path.to_string_lossy();
        let is_toolchains = SYSTEM_FOLDERS.iter().any(|folder| text.starts_with(folder))
            || TOOLCHAIN_PARTS.iter().any(|part| text.contains(part));
        // As with `-I../include`.
        let is_named_from_build =
            Path::new(&*file.name()).is_relative() && self.build_folders.contains(&plain(&*file.text(Link::Directory)));
        let is_in_project = is_named_from_build || path.ancestors().any(|above| self.projects.contains(above));
        match path.parent() {
            Some(folder) if self.source_folders.contains(folder) => Standing::Own,
            _ if is_in_project && !is_toolchains => Standing::InProject,
            _ => Standing::Foreign,
        }
    }
}

fn is_in_library_namespace(node: Node<'_>) -> bool {
    let scopes = iter::successors(Some(node), |node| node.scope()).take(MAX_SCOPES);
    let outermost = scopes.filter(|scope| scope.kind() == Kind::Namespace).last();
    outermost.is_some_and(|namespace| LIBRARY_NAMESPACES.contains(&&*namespace.name()))
}

/// The path without `.` and `..`. The files may be another machine's, so links are not followed.
pub fn plain(path: impl AsRef<Path>) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.as_ref().components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
