"""Format 1: tables, their events, and who may sit at them."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    def table_id() -> Column[str]:
        return Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)

    def body() -> Column[bytes]:
        return Column("body", LargeBinary, nullable=False)

    op.create_table(
        "tables",
        Column("id", String, primary_key=True),
        Column("stamp", String, nullable=False),
        Column("seq", Integer, nullable=False),
        Column("size", BigInteger, nullable=False),
        Column("invite_salt", String, nullable=False),
        Column("invite_hash", String, nullable=False),
    )
    op.create_table(
        "events", table_id(), Column("seq", Integer, primary_key=True, autoincrement=False), body()
    )
    op.create_table("snapshots", table_id(), Column("seq", Integer, nullable=False), body())
    op.create_table("rules", table_id(), Column("fingerprint", String, primary_key=True), body())
    op.create_table(
        "seats",
        table_id(),
        Column("member", Integer, primary_key=True, autoincrement=False),
        Column("token_hash", String, nullable=False),
    )
    op.create_table(
        "receipts",
        table_id(),
        Column("member", Integer, primary_key=True, autoincrement=False),
        Column("key_hash", String, primary_key=True),
        Column("request_hash", String, nullable=False),
        Column("after", Integer, nullable=False),
        Column("count", Integer, nullable=False),
    )
    op.create_table(
        "settings", Column("name", String, primary_key=True), Column("value", String, nullable=False)
    )
