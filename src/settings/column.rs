//! What a table column or a JSON key can mean.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Cluster,
    Group,
    Topic,
    Partition,
    Committed,
    End,
    Start,
    Lag,
    Member,
    Host,
    Client,
    /// Kafka up to 0.10.1 prints client and host in one cell.
    Owner,
    Instance,
    Time,
    /// The date of a table that has the clock time in the next column.
    Date,
    Error,
    State,
    Coordinator,
    MemberCount,
    PartitionCount,
    NewOffset,
    /// A share group's position, or the log start in other tables.
    StartOffset,
    TransactionStart,
    /// A known column of numbers that the analysis does not use.
    UnusedNumber,
    /// A known column of text that the analysis does not use.
    UnusedText,
    Unknown,
}

impl Column {
    pub const COUNT: usize = Column::Unknown as usize + 1;

    pub fn is_numeric(self) -> bool {
        use Column::*;
        matches!(self, Partition | Committed | End | Start | Lag | NewOffset | StartOffset | UnusedNumber)
    }

    pub fn is_free_text(self) -> bool {
        matches!(self, Column::Unknown | Column::UnusedText)
    }

    pub fn is_offset(self) -> bool {
        self.is_numeric() && !matches!(self, Column::Partition | Column::UnusedNumber)
    }
}
