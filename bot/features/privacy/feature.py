"""Says what /forget adds to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature
from bot.features.privacy import commands
from bot.features.privacy.play.forgetting import PrivacyJob, scrub

FEATURE = Feature([commands.routes], jobs={PrivacyJob.SCRUB: without_discord(scrub)})
