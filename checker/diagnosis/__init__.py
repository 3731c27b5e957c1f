"""Diagnosis of a failed program from its outputs on public inputs. Start at `report_card`."""
