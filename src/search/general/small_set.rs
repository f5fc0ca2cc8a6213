//! A set of numbers below 16, such as those of the movers, as the bits of one integer.

/// Bit n is set if n is a member, so {0, 2} is `0b101`. That integer also indexes tables.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SmallSet(u16);

impl SmallSet {
    pub const EMPTY: Self = Self(0);

    /// The numbers from 0 up to, but without, `count`.
    #[inline]
    pub fn below(count: usize) -> Self {
        Self(((1_u32 << count) - 1) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn has_one_member(self) -> bool {
        self.0.is_power_of_two()
    }

    #[inline]
    pub fn with(self, member: usize) -> Self {
        Self(self.0 | 1 << member)
    }

    #[inline]
    pub fn without(self, member: usize) -> Self {
        Self(self.0 & !(1 << member))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)
    }

    /// The members, the least first.
    #[inline]
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            // Taking 1 away turns the lowest set bit off, and only bits below it on.
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// Every subset, in rising order of `index`.
    ///
    /// This is counting in binary on the set's own bits. The other bits are set before 1 is added,
    /// so that a carry runs through them. For `101` that gives `000`, `001`, `100`, `101`.
    #[inline]
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::EMPTY), move |subset| {
            Some(Self((subset.0 | !self.0).checked_add(1)? & self.0))
        })
    }
}

impl FromIterator<usize> for SmallSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}
