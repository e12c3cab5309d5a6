//! Undoes sandhi, the sound changes at word junctions.
//!
//! `ca` + `eva` is written `caiva`, so a junction can eat letters of both words. The lattice holds
//! every reading that the lexicon allows, the scorer weighs them, and the likely ones go on to
//! [`morph`](crate::morph), which chooses with the whole passage in view.

mod draft;
mod edges;
mod known;
pub mod lattice;
pub(crate) mod pins;
mod prior;
pub mod rules;
pub mod scorer;
pub mod shortlist;
pub(crate) mod states;
pub mod surface;
pub mod table;
mod unknown;

use crate::error::Error;
use crate::lexicon::Lexicon;
use crate::pin::Pin;
use crate::sound::Sound;
use crate::stream::Letter;
use lattice::Lattice;
use shortlist::Segment;
use surface::Surface;
use table::{PackedTable, Table};

/// The scorer's trained weights.
pub(crate) struct Splitter(Table);

impl Splitter {
    pub fn new(weights: PackedTable) -> Option<Self> {
        Table::new(weights).map(Self)
    }

    /// The likely words of a line. It fails only if the `pins` do not fit the letters or each other.
    pub fn split(&self, letters: &[Letter], pins: &[Pin], lexicon: &Lexicon) -> Result<Vec<Segment>, Error> {
        let surface = Surface::new(letters);
        let zones = pins::zones(pins, letters, &surface, lexicon)?;
        let lattice = Lattice::with_zones(surface, lexicon, &zones);
        self.shortlist(&lattice, lexicon)
            .ok_or_else(|| Error::Pin("it does not join with the words beside it".into()))
    }

    /// The likely analyses of words that are already split: one segment for each.
    pub fn look_up(&self, forms: &[Vec<Sound>], lexicon: &Lexicon) -> Vec<Segment> {
        self.shortlist(&Lattice::new(Surface::given(forms), lexicon), lexicon).unwrap_or_default()
    }

    fn shortlist(&self, lattice: &Lattice, lexicon: &Lexicon) -> Option<Vec<Segment>> {
        let posterior = scorer::posterior(lattice, |slots| self.0.sum(slots), |_| true)?;
        Some(shortlist::shortlist(lattice, &posterior.nodes, lexicon))
    }
}
