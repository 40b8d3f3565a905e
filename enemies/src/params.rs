//! A directory of TOML files, one for each brain, that an arena follows as they are edited.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};
use std::path::{Path, PathBuf};
use std::{fs, io};

use braingraph::tuning::{self, ParamsFile};
use serde::de::DeserializeOwned;

use crate::arena::Minds;
use crate::brains::{Ambusher, Boss, Elite, Grunt, Guard, Hero, Hound, Villager};
use crate::game::Kind;

type Open = fn(&Path) -> Result<Box<dyn Source>, tuning::Error>;

/// Each file's name, and where its params go.
const FILES: [(&str, Open); 9] = [
    ("ambusher.toml", |path| {
        follow(path, |minds| minds.params_mut::<Ambusher>(Kind::Ambusher))
    }),
    ("boss.toml", |path| {
        follow(path, |minds| minds.params_mut::<Boss>(Kind::Boss))
    }),
    ("director.toml", |path| {
        follow(path, |minds| &mut minds.director_params)
    }),
    ("elite.toml", |path| {
        follow(path, |minds| minds.params_mut::<Elite>(Kind::Elite))
    }),
    ("grunt.toml", |path| {
        follow(path, |minds| minds.params_mut::<Grunt>(Kind::Grunt))
    }),
    ("guard.toml", |path| {
        follow(path, |minds| minds.params_mut::<Guard>(Kind::Guard))
    }),
    ("hero.toml", |path| {
        follow(path, |minds| minds.params_mut::<Hero>(Kind::Hero))
    }),
    ("hound.toml", |path| {
        follow(path, |minds| minds.params_mut::<Hound>(Kind::Hound))
    }),
    ("villager.toml", |path| {
        follow(path, |minds| minds.params_mut::<Villager>(Kind::Villager))
    }),
];

/// The params files that a directory held when it was opened.
#[derive(Debug, Default)]
pub struct ParamsDir {
    sources: Vec<Box<dyn Source>>,
    /// Each kind and its file, which may not be there yet.
    paths: Vec<(&'static str, PathBuf)>,
}

/// Why a directory could not be opened.
#[derive(Debug)]
pub enum OpenError {
    /// It could not be listed.
    Unreadable(PathBuf, io::Error),
    /// It holds no TOML file.
    Empty(PathBuf),
    /// This TOML file is named after no brain.
    Stray(PathBuf),
    /// A file has a mistake in it.
    File(tuning::Error),
}

impl ParamsDir {
    /// Reads each TOML file in `dir`, and begins to watch it. Hidden files are passed over.
    ///
    /// # Errors
    ///
    /// See [`OpenError`].
    pub fn open(dir: &Path) -> Result<Self, OpenError> {
        let mut paths: Vec<_> = fs::read_dir(dir)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|error| OpenError::Unreadable(dir.into(), error))?;
        paths.retain(|path: &PathBuf| is_params_file(path));
        paths.sort();
        if paths.is_empty() {
            return Err(OpenError::Empty(dir.into()));
        }
        let open = |path: PathBuf| match FILES.iter().find(|(name, _)| path.ends_with(name)) {
            Some((_, open)) => open(&path).map_err(OpenError::File),
            None => Err(OpenError::Stray(path)),
        };
        let sources = paths.into_iter().map(open).collect::<Result<_, _>>()?;
        let paths = FILES
            .map(|(name, _)| (name.trim_end_matches(".toml"), dir.join(name)))
            .into();
        Ok(Self { sources, paths })
    }

    /// Each kind, and where in the directory its file is or would be.
    pub fn paths(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.paths.iter().map(|(kind, path)| (*kind, &**path))
    }

    /// Gives `minds` the last good values of every file.
    pub fn apply(&self, minds: &mut Minds) {
        for source in &self.sources {
            source.apply(minds);
        }
    }

    /// Applies the files that have changed. `tell` hears of each: its path, or its mistake.
    pub fn refresh(
        &mut self,
        minds: &mut Minds,
        mut tell: impl FnMut(Result<&Path, tuning::Error>),
    ) {
        for source in &mut self.sources {
            match source.refresh() {
                Ok(false) => {}
                Ok(true) => {
                    source.apply(minds);
                    tell(Ok(source.path()));
                }
                Err(error) => tell(Err(error)),
            }
        }
    }
}

/// Editors keep their locks and drafts in hidden files.
fn is_params_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    path.extension() == Some("toml".as_ref()) && !name.as_encoded_bytes().starts_with(b".")
}

/// A file of any brain's params.
trait Source: Debug {
    fn path(&self) -> &Path;
    fn refresh(&mut self) -> Result<bool, tuning::Error>;
    fn apply(&self, minds: &mut Minds);
}

#[derive(Debug)]
struct Followed<P> {
    file: ParamsFile<P>,
    target: fn(&mut Minds) -> &mut P,
}

fn follow<P: DeserializeOwned + Clone + Debug + 'static>(
    path: &Path,
    target: fn(&mut Minds) -> &mut P,
) -> Result<Box<dyn Source>, tuning::Error> {
    let file = ParamsFile::open(path)?;
    Ok(Box::new(Followed { file, target }))
}

impl<P: DeserializeOwned + Clone + Debug> Source for Followed<P> {
    fn path(&self) -> &Path {
        self.file.path()
    }

    fn refresh(&mut self) -> Result<bool, tuning::Error> {
        self.file.refresh()
    }

    fn apply(&self, minds: &mut Minds) {
        (self.target)(minds).clone_from(self.file.params());
    }
}

impl Display for OpenError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (path, fault) = match self {
            Self::File(error) => return Display::fmt(error, f),
            Self::Unreadable(dir, error) => {
                return write!(
                    f,
                    "{}: the directory cannot be read: {error}",
                    dir.display()
                );
            }
            Self::Empty(dir) => (dir, "there is no params file here"),
            Self::Stray(file) => (file, "no brain has this name"),
        };
        let names = FILES.map(|(name, _)| name).join(", ");
        write!(f, "{}: {fault}; the files are {names}", path.display())
    }
}

impl Error for OpenError {}
