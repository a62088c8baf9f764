"""Clean the items of any Scrapy project: `ITEM_PROCESSOR = "icnde.pipeline.CleaningPipeline"`."""

from icnde.pipeline.processor import CleaningPipeline

__all__ = ["CleaningPipeline"]
