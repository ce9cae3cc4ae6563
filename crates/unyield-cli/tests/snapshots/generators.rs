unyield::generator!(
    #[fallible]
    fn paged(pages: Vec<Page>, limit: usize) -> impl Iterator<Item = Result<Row, Error>> {
        for page in pages {
            let rows = page.into_rows()?;
            debug!(?rows);
            if rows.len() > limit {
                yield Ok(Row::Warning);
            }
            yield Ok(rows.into());
        }
    }

    #[heapless]
    fn cleanup(file: File) -> impl Iterator<Item = Option<u8>> {
        try {
            let size: u64 = if file.is_empty() { yield Some(0); 1 } else { file.size()? };
            yield Some(size);
        } finally {
            file.close();
        }
    }
);
