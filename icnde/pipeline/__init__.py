"""Clean any Scrapy project's items: `ITEM_PIPELINES = {"icnde.pipeline.CleaningPipeline": 100}`."""

from icnde.pipeline.cleaning import CleaningPipeline

__all__ = ["CleaningPipeline"]
