// The statements that make this database's constraints.
SHOW CONSTRAINTS YIELD createStatement
