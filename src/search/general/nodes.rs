//! The states that a search has reached, each stored once.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::rules::State;

/// The place of a node in the order of storing. The start is 0.
pub(super) type NodeId = u32;

/// An unsolved state that has been reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: State,
    /// The node before it on the shortest known way from the start, and the moves of that way.
    pub parent: NodeId,
    pub depth: u32,
}

/// A list with a hash index. That takes far less memory than a map from states would.
#[derive(Default)]
pub(super) struct Nodes {
    list: Vec<Node>,
    index: HashTable<NodeId>,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn find(&self, state: State) -> Option<NodeId> {
        let hash = FxBuildHasher.hash_one(state);
        self.index
            .find(hash, |&id| self[id].state == state)
            .copied()
    }

    /// Stores a node whose state is new.
    pub fn add(&mut self, node: Node) -> NodeId {
        let id = self.list.len() as NodeId;
        self.list.push(node);
        let hash = |&id: &NodeId| FxBuildHasher.hash_one(self.list[id as usize].state);
        self.index.insert_unique(hash(&id), id, hash);
        id
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.list[id as usize]
    }
}

impl IndexMut<NodeId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.list[id as usize]
    }
}
