export const copies = `
-- The logs that a copy has seen both here and in a folder. If one side lacks such a log later, it was deleted there.
create table copies (
  id text collate "C",
  folder text collate "C",
  primary key (id, folder)
);
`
